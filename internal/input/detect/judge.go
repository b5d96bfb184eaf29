package detect

// Judge reads the judge's name from an evaluation without decoding the rest. It is empty if the file
// is damaged before there.
func Judge(content string) (name string) {
	key, decoder := seekField(content, func(key string) bool { return key == "judge" })
	if key == "" || decoder.Decode(&name) != nil {
		return ""
	}
	return name
}
