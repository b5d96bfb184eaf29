//go:build unix

package main

import (
	"os"
	"testing"
	"time"
)

func TestThePictureIsOfTheRealScreen(t *testing.T) {
	term := newPerson(t).open("demo", "toolshed")
	term.Type("fapi/reserve.go:23-29\rmflending/service.go:66-73\rmflending/service.go:62\rm")
	term.Type("fapi/reserve.go:35\rmjmflending/service.go:45-48\rmflending/service.go:59-61\rm/DueBack\r")
	term.Sees("7/24", "saved", "DueBack (").Type("\x1b").Sees("Likely evidence").Type("]").Sees("selected").Type("flending/service.go:59-61\r").Sees("59-61 selected")
	// Colours and hints arrive in the background.
	want, _ := os.ReadFile(moduleRoot + "/docs/screen.svg")
	for deadline := time.Now().Add(10 * time.Second); term.Picture() != string(want) && time.Now().Before(deadline); {
		time.Sleep(10 * time.Millisecond)
	}
	isCurrent(t, "docs/screen.svg", term.Picture())
}
