"""`python -m cardfx`."""

from cardfx.tools.cli import main

if __name__ == "__main__":
    main()
