package keys

func contractGroups() []Group { return nil }
