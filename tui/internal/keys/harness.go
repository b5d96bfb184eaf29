package keys

func harnessGroups() []Group { return nil }
