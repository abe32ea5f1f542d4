package integrations_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/cymbal-hook/cymbal-hook/integrations"
)

func ExampleInstall() {
	project, err := os.MkdirTemp("", "project")
	if err != nil {
		log.Fatal(err)
	}
	results, err := integrations.Install(integrations.Options{Dir: project, DryRun: true}, "aider")
	if err != nil {
		log.Fatal(err)
	}
	for _, change := range results[0].Changes {
		fmt.Println("would create", filepath.Base(change.Path))
	}
	os.Remove(project)
	// Output:
	// would create .aider.cymbal.md
	// would create .aider.conf.yml
}
