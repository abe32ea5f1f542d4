package shellparse_test

import (
	"fmt"
	"log"

	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

func ExampleParse() {
	commands, err := shellparse.Parse(`bash -lc 'cd api && timeout 60 go test "$pkg" | tail -5'`)
	if err != nil {
		log.Fatal(err)
	}
	test := commands[1]
	fmt.Println(test.Args, "in", test.Dir, "into", test.To.Name())
	fmt.Println("package unknown:", test.Args[2].Unknown)
	// Output:
	// [go test $pkg] in api into tail
	// package unknown: true
}

func ExampleParseArgs() {
	commands, err := shellparse.ParseArgs([]string{"sudo", "sh", "-c", "make > build.log"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(commands[0].Name(), commands[0].Stdout == shellparse.File)
	// Output: make true
}
