package keys

func startGroups() []Group { return nil }
