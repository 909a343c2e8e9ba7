package gate_test

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"syscall"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/gate/internal/record"
	"github.com/surety/surety/internal/proc"
)

// A recorder reaps every child of its process, so each needs a process of its own. That is this
// test binary again, which a mutant's overlay reaches.
const recorderVariable = "SURETY_TEST_RECORDER"

// diskBytes is the size at which a recorder's files stop growing, as on a full disk.
const diskBytes = 32 << 10

type recording struct {
	Check       decide.Check
	OutDir      string
	Interrupted bool
}

func init() {
	if request := os.Getenv(recorderVariable); request != "" {
		if err := serveRecording(request); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		os.Exit(0)
	}
}

// serveRecording prints the run's conclusion. A line on stdin brings its deadline, or interrupts it.
func serveRecording(request string) error {
	var r recording
	if err := json.Unmarshal([]byte(request), &r); err != nil {
		return err
	}
	if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: diskBytes, Max: diskBytes}); err != nil {
		return err
	}
	ctx, cancel := context.WithCancelCause(context.Background())
	defer cancel(nil)
	if r.Interrupted {
		cancel(nil)
	}
	go func() {
		line, _ := bufio.NewReader(os.Stdin).ReadString('\n')
		cancel(map[string]error{"timeout\n": context.DeadlineExceeded}[line])
	}()
	result, err := record.Run(ctx, record.Request{Check: r.Check, OutDir: r.OutDir, Timeout: time.Hour, Grace: 2 * time.Second})
	if err != nil {
		return err
	}
	return json.MarshalWrite(os.Stdout, result.Receipt.Gate)
}

// recorder is a running recorder. gate and err are set once done is closed.
type recorder struct {
	stdin *os.File
	done  chan struct{}
	gate  receipt.Gate
	err   error
}

func startRecorder(t testing.TB, r recording, env ...string) *recorder {
	t.Helper()
	request, err := json.Marshal(r)
	require.NoError(t, err)
	self, err := os.Executable()
	require.NoError(t, err)
	theirs, ours, err := os.Pipe()
	require.NoError(t, err)
	rec := &recorder{stdin: ours, done: make(chan struct{})}
	env = append(append(os.Environ(), env...), recorderVariable+"="+string(request))
	go func() {
		defer close(rec.done)
		defer theirs.Close()
		var out []byte
		if out, rec.err = proc.Output(context.Background(), proc.Spec{Args: []string{self}, Env: env, Stdin: theirs}); rec.err == nil {
			rec.err = json.Unmarshal(out, &rec.gate)
		}
	}()
	t.Cleanup(func() {
		ours.Close() // interrupts a run that the trace left going
		<-rec.done
	})
	return rec
}

func (r *recorder) wait(t testing.TB) receipt.Gate {
	t.Helper()
	<-r.done
	require.NoError(t, r.err)
	return r.gate
}
