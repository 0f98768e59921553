import multiprocessing
import sys

from app.main import main

if __name__ == "__main__":
    multiprocessing.freeze_support()  # A frozen program's workers start here too.
    sys.exit(main())
