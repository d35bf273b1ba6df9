"""All of Lectern's TeX: on slides, in captions, in titles and in notes. mathra sets it.

Whatever cannot be set rightly raises a LecternError. `macros` is any TeX, such as a preamble: its
definitions are used, and the rest is ignored.
"""

from .mathml import as_mathml
from .repairs import THEME_COLOURS
from .shown import shown_tex
from .typesetting import Formula, in_letters, typeset

__all__ = ["THEME_COLOURS", "Formula", "as_mathml", "in_letters", "shown_tex", "typeset"]
