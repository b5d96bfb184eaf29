package filekind

import (
	"strings"
	"testing"
)

func TestOwnFilesAreKnownByName(t *testing.T) {
	for want, names := range map[bool]string{
		true: `ana-8be04d7.eval.json _ac-baseline.md _AC-baseline.md.orig _ac-baseline.md-2.orig _gates.txt _anchors.md _additions.json
			0123456789ab.calibration.json p0-loans-20260101T120000Z.md calibration-20260101T120000Z.md .specjudge-tmp-1`,
		false: "gates.txt _gates.go anchors.md camera.calibration.json main.go.orig _ac-baseline.md.go _index.md",
	} {
		for name := range strings.FieldsSeq(names) {
			if IsOwn("any/"+name) != want {
				t.Errorf("IsOwn(%s) is %v", name, !want)
			}
		}
	}
}
