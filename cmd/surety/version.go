package main

import (
	"cmp"
	"runtime/debug"
)

// release is the name that `make dist` has the linker set.
var release string

// versionText names a build, and what it was built from as far as Go recorded that.
func versionText(release string, info *debug.BuildInfo) string {
	settings := map[string]string{}
	for _, setting := range info.Settings {
		settings[setting.Key] = setting.Value
	}
	source := ""
	if commit := settings["vcs.revision"]; commit != "" {
		source = "commit " + commit
		if settings["vcs.modified"] == "true" {
			source += " with uncommitted changes"
		}
	}
	return joinSome(", ", cmp.Or(release, info.Main.Version), source, info.GoVersion+" "+settings["GOOS"]+"/"+settings["GOARCH"])
}
