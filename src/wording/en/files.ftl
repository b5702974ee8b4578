# Reading folders of tests, and writing over files.
