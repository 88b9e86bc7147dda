"""`python -m cardfx`."""

from cardfx.tools.cli.main import main

if __name__ == "__main__":
    main()
