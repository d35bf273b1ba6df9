"""Where the bundled app begins."""

import multiprocessing
import sys

from lectern.main import main

multiprocessing.freeze_support()  # an SVG with filters is converted in a process of its own
multiprocessing.freeze_support()  # an export's helpers are this very program
sys.exit(main())
