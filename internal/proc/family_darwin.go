package proc

import "syscall"

// family sees nothing on macOS, which gives an orphan to launchd: only the group is followed.
type family struct{}

func leaderAttributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

func toolAttributes() *syscall.SysProcAttr { return leaderAttributes() }

func adopt() family                       { return family{} }
func (family) release()                   {}
func (family) observable() bool           { return false }
func (family) onlyStrangersLeft(int) bool { return true }
func (family) descendants(int) kin        { return kin{} }
