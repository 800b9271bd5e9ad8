#!/usr/bin/env python
from zombiecinema.cli import main

if __name__ == "__main__":
    main()
