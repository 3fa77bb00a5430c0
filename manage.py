#!/usr/bin/env python
from campaigns.cli import main

if __name__ == "__main__":
    main()
