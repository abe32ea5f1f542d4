package shellparse_test

import (
	"fmt"
	"log"

	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

func ExampleParser_Parse() {
	script, err := shellparse.Parser{}.Parse(`bash -lc 'cd api && timeout 60 go test "$pkg" | tail -5'`)
	if err != nil {
		log.Fatal(err)
	}
	test := script.Commands[1]
	fmt.Println(test.Args, "in", test.Dir, "into", test.To.Name())
	fmt.Println("package unknown:", test.Args[2].Unknown)
	// Output:
	// [go test $pkg] in api into tail
	// package unknown: true
}

func ExampleParser_aliases() {
	parser := shellparse.Parser{Aliases: map[string]string{"with-env": "env"}}
	script, err := parser.Parse(`with-env sh -c "make > build.log"`)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(script.Commands[0].Name(), script.Writes)
	// Output: make true
}

func ExampleParser_powerShell() {
	script, err := shellparse.Parser{Dialect: shellparse.PowerShell}.Parse(`Set-Location src\api; (Get-Content -Path:a.cs, b.cs)[0..9]`)
	if err != nil {
		log.Fatal(err)
	}
	read := script.Commands[1]
	fmt.Println(read.Name(), read.Params[0].Name, read.Params[0].Values, read.Select, "in", read.Dir)
	// Output: get-content Path: [a.cs b.cs] [0..9] in src/api
}

func ExampleDialect_Quote() {
	fmt.Println(shellparse.Bash.Quote("it's"), shellparse.PowerShell.Quote("it's"))
	// Output: "it's" 'it''s'
}

func ExampleDialect_Join() {
	fmt.Println(shellparse.Bash.Join("rg", "func Open"))
	fmt.Println(shellparse.PowerShell.Join("rg", "func Open"))
	// Output:
	// rg 'func Open'
	// & rg 'func Open'
}
