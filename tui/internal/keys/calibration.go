package keys

func calibrationGroups() []Group { return nil }
