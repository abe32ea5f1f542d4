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

func ExampleDialect_Parse() {
	commands, err := shellparse.PowerShell.Parse(`Set-Location src\api; (Get-Content -Path:a.cs, b.cs)[0..9]`)
	if err != nil {
		log.Fatal(err)
	}
	read := commands[1]
	fmt.Println(read.Name(), read.Params[0].Name, read.Params[0].Values, read.Select, "in", read.Dir)
	// Output: get-content Path: [a.cs b.cs] [0..9] in src/api
}

func ExampleDialect_Quote() {
	fmt.Println(shellparse.Bash.Quote("it's"), shellparse.PowerShell.Quote("it's"))
	// Output: "it's" 'it''s'
}
