"""StatsBomb folders: `folder.find_seasons` lists them and `reader.read_match` reads a match."""
