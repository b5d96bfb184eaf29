# The page starts from an empty folder.
