package outline

import (
	"maps"
	"slices"
)

// Suite is the tests that one call of `quint test` must pass.
type Suite struct {
	Main string
	// Tests holds unqualified names, sorted. One that Main sees in two instances is here twice.
	Tests []string
}

// Suites plans the calls that run every test, which is every `run` without parameters in main, in
// the modules of the model's own file, and in all that those import. A test is run from the first
// module that can see it, beginning with main. Stranded names those that no module can run.
func (o Outline) Suites(main string, own []string) (suites []Suite, stranded []string) {
	scopes := o.scopes()
	wanted := map[string]bool{}
	for _, name := range append([]string{main}, own...) {
		maps.Copy(wanted, scopes[name].uses)
	}
	hosts := []string{main}
	for _, module := range slices.Backward(o.Modules) {
		if wanted[module.Name] {
			hosts = append(hosts, module.Name)
		}
	}

	planned := map[int]bool{}
	for _, host := range hosts {
		if scopes[host].open {
			continue
		}
		suite := Suite{Main: host}
		var ids []int
		for _, b := range scopes[host].names {
			if b.isTest() && !planned[b.ID] {
				suite.Tests, ids = append(suite.Tests, b.Name), append(ids, b.ID)
			}
		}
		for _, id := range ids {
			planned[id] = true
		}
		if len(ids) > 0 {
			slices.Sort(suite.Tests)
			suites = append(suites, suite)
		}
	}
	for _, module := range o.Modules {
		for _, d := range module.Declarations {
			if wanted[module.Name] && d.isTest() && !planned[d.ID] {
				stranded = append(stranded, module.Name+"::"+d.Name)
			}
		}
	}
	return suites, stranded
}

func (d Declaration) isTest() bool { return d.Qualifier == "run" && d.Type != "oper" }
