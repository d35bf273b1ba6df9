"""Where the bundled app begins."""

import sys

from lectern.main import main

sys.exit(main())
