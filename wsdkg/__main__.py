"""Lets ``python -m wsdkg`` run the command line."""

from wsdkg.cli import main

if __name__ == "__main__":
    main()
