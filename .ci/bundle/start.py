"""Where the bundled app begins."""

import multiprocessing
import sys

from lectern.main import main

multiprocessing.freeze_support()  # each helper process is this very program, started again
sys.exit(main())
