package gate_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"time"

	"github.com/surety/surety/gate"
)

// scratch makes a folder with a project in it, whose one check needs no git.
func scratch() (dir, project string) {
	dir, err := os.MkdirTemp("", "")
	if err != nil {
		log.Fatal(err)
	}
	project = filepath.Join(dir, "project")
	if err := os.Mkdir(project, 0o755); err != nil {
		log.Fatal(err)
	}
	config := "checks: [{label: e2e, run: [./e2e.sh], sourceOnly: the files as they are}]\n"
	if err := os.WriteFile(filepath.Join(project, "surety.yaml"), []byte(config), 0o644); err != nil {
		log.Fatal(err)
	}
	return dir, project
}

// A check that has never run blocks, until it passes or is waived.
func ExampleProject_Ready() {
	dir, root := scratch()
	defer os.RemoveAll(dir)
	ctx, project := context.Background(), gate.Project{Dir: root, Evidence: filepath.Join(dir, "evidence")}
	show := func() {
		verdict, err := project.Ready(ctx, gate.ReadyOptions{})
		if err != nil {
			fmt.Println(err)
			return
		}
		for _, check := range verdict.Checks {
			fmt.Printf("%s: %s is %s\n", verdict.Outcome, check.Label, check.Outcome)
		}
	}

	show()
	if _, err := project.Waive(ctx, "e2e", "Staging is down.", "test"); err != nil {
		fmt.Println(err)
	}
	show()
	// Output:
	// blocked: e2e is pending
	// ready: e2e is waived
}

// A command that exits 0 does not pass if it changes its input.
func ExampleRecord() {
	dir, root := scratch()
	defer os.RemoveAll(dir)
	for _, argv := range [][]string{{"true"}, {"rm", "surety.yaml"}} {
		recorded, err := gate.Record(context.Background(), gate.Command{
			Label: "example", Cwd: root, Argv: argv, SourceOnly: new("the files as they are"),
			OutDir: filepath.Join(dir, argv[0]), Timeout: time.Minute,
		})
		if err != nil {
			fmt.Println(err)
			return
		}
		fmt.Println(argv[0], recorded.Outcome, recorded.Reasons)
	}
	// Output:
	// true pass []
	// rm fail [source-input-changed]
}

// A program that runs checks starts itself again as each attempt's supervisor.
func ExampleProject_Run() {
	ctx := context.Background()
	if len(os.Args) == 2 && os.Args[1] == "supervise" {
		if err := gate.Supervise(ctx, os.Stdin, os.Stdout); err != nil {
			log.Fatal(err)
		}
		return
	}
	self, err := os.Executable()
	if err != nil {
		log.Fatal(err)
	}
	run, err := gate.Project{}.Run(ctx, gate.RunOptions{Supervisor: []string{self, "supervise"}, Reuse: true})
	if err != nil {
		log.Fatal(err)
	}
	for _, attempt := range run.Attempts {
		fmt.Println(attempt.Label, attempt.State, attempt.Receipt)
	}
}
