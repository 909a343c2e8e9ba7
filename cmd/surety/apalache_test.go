package main

import (
	"os"
	"path/filepath"

	"github.com/surety/surety/internal/digest"
	"github.com/surety/surety/internal/pins"
)

// The surety that scripts run is this test binary. In it, and in no other, $STAND_IN_RELEASE names a
// folder whose archives take the place of the pinned ones. They have no address to download from.
func init() {
	folder := os.Getenv("STAND_IN_RELEASE")
	if folder == "" {
		return
	}
	pinned := func(name string) pins.Content {
		data, err := os.ReadFile(filepath.Join(folder, name))
		if err != nil {
			panic(err)
		}
		return pins.Content{SHA256: digest.Bytes(data), Size: int64(len(data))}
	}
	checker, jdk := pins.Apalache.Checker, pins.Apalache.JDKs["linux/amd64"]
	jar := pinned(checker.Program)
	checker.URL, checker.Content, checker.ProgramContent = "", pinned("apalache.tgz"), &jar
	jdk.URL, jdk.Content = "", pinned("jdk.tgz")
	platform := pins.Platform
	if other := os.Getenv("STAND_IN_PLATFORM"); other != "" {
		platform = other
	}
	pins.Apalache = pins.Release{Checker: checker, JDKs: map[string]pins.Archive{platform: jdk}}
}
