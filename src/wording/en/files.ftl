# Reading folders of tests, and writing over files.
files-not-ours = this would replace what gridfuzz did not write, or what was changed since: { $paths }. Give -o another name, or add --force
file-not-regular = cannot write { $path }: it is a folder, a pipe or a device
replacing-files = note: replacing { $paths }
removing-files = note: removing what would contradict the new tests: { $paths }
