package proc

import (
	"io"
	"os"
	"os/exec"
	"syscall"
)

// Child is a process that runs beside this one.
type Child struct {
	// Stdout ends when the child does.
	Stdout io.ReadCloser
	cmd    *exec.Cmd
}

// Spawn starts a child. A detached one has a session of its own and no stderr, and outlives this
// process. Any other is killed if this process dies, where the platform can do that.
func Spawn(args []string, stdin io.Reader, detached bool) (*Child, error) {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Stdin, cmd.SysProcAttr = stdin, &syscall.SysProcAttr{Setsid: true}
	if !detached {
		cmd.Stderr, cmd.SysProcAttr = os.Stderr, leaderAttributes()
	}
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	return &Child{Stdout: stdout, cmd: cmd}, cmd.Start()
}

// Terminate asks the child to stop.
func (c *Child) Terminate() { _ = c.cmd.Process.Signal(syscall.SIGTERM) } // it may have ended

// Wait reaps the child. Call it once Stdout has been read.
func (c *Child) Wait() error { return c.cmd.Wait() }
