import pytest

from tests.gui.lecture.steps import SECRET

TALK = f"""## A

first

## B

::: notes
{SECRET}
:::

## C

```lectern
lab = "em"
steps = 2
```

## D

$x^2$ and more

## E
"""


@pytest.fixture
def talk(app, tmp_path):
    """Five scenes, A to E. B has a note, and C is a demo."""
    (tmp_path / "talk.md").write_text(TALK)
    app.window.opener.open(tmp_path / "talk.md")
    app.settle()
    app.settle()
    return app
