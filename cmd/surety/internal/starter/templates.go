package starter

import (
	"bytes"
	"embed"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"text/template"

	"github.com/surety/surety/internal/config"
)

//go:embed templates
var embedded embed.FS

var templates = template.Must(template.ParseFS(embedded, "templates/*.tmpl"))

const exampleFolder = "internal/starter"

// example is a model, the code that it describes, and a driver.
func example(root string) (files []file, err error) {
	if entries, _ := os.ReadDir(filepath.Join(root, exampleFolder)); len(entries) > 0 {
		return nil, refuse(fmt.Errorf("the example goes in %s, which is not empty: move that away, or start from a model with --model; nothing was written", exampleFolder))
	}
	for _, name := range []string{"quota.qnt", "quota.go", "quota_test.go"} {
		content, err := embedded.ReadFile("templates/" + name + ".tmpl")
		if err != nil {
			return nil, err
		}
		files = append(files, file{filepath.Join(exampleFolder, name), content})
	}
	return files, nil
}

// configFile declares the model of the entry, or else the example's.
func configFile(library, entry string) (file, error) {
	var out bytes.Buffer
	err := templates.ExecuteTemplate(&out, config.FileName+".tmpl", struct{ Library, Entry string }{scalar(library), entry})
	return file{config.FileName, out.Bytes()}, err
}

var (
	bare = regexp.MustCompile(`^([A-Za-z_./]([\w./:-]*\w)?)?$`)
	// YAML gives these a meaning of their own.
	reserved = regexp.MustCompile(`(?i)^(true|false|null|\.inf|\.nan|\.\d.*)$`)
)

// scalar spells text for YAML.
func scalar(text string) string {
	if bare.MatchString(text) && !reserved.MatchString(text) {
		return text
	}
	return strconv.Quote(text)
}
