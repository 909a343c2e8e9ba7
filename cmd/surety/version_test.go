package main

import (
	"runtime/debug"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestVersionNamesTheBuild(t *testing.T) {
	info := &debug.BuildInfo{
		GoVersion: "go1.26.0", Main: debug.Module{Version: "(devel)"},
		Settings: []debug.BuildSetting{{Key: "GOOS", Value: "darwin"}, {Key: "GOARCH", Value: "arm64"}},
	}
	assert.Equal(t, "(devel), go1.26.0 darwin/arm64", versionText("", info))
	info.Settings = append(info.Settings, debug.BuildSetting{Key: "vcs.revision", Value: "abc"})
	assert.Equal(t, "v1.2.0, commit abc, go1.26.0 darwin/arm64", versionText("v1.2.0", info))
	info.Main.Version, info.Settings = "v1.2.0+dirty", append(info.Settings, debug.BuildSetting{Key: "vcs.modified", Value: "true"})
	assert.Equal(t, "v1.2.0+dirty, commit abc with uncommitted changes, go1.26.0 darwin/arm64", versionText("", info))
}
