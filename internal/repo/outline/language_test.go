package outline

import "testing"

func TestEachLanguageHasItsOwnExtensionsAndASample(t *testing.T) {
	sampled := map[*language]bool{}
	for _, file := range readSamples(t).Files {
		sampled[languageOf(file.Name)] = true
	}
	for _, lang := range languages {
		if !sampled[lang] {
			t.Errorf("%s has no sample for %v", samples, lang.extensions)
		}
		for _, extension := range lang.extensions {
			if languageOf("a"+extension) != lang {
				t.Errorf("%s does not lead to its language", extension)
			}
		}
	}
}
