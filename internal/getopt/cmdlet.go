package getopt

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
)

// A Cmdlet describes the parameters of a PowerShell command.
type Cmdlet[R comparable] struct {
	// Named lists them with their aliases, such as "-Path= -Recurse". Only the suffix =
	// is used.
	Named Table[R]
	// Positional has the roles that unnamed values take, unless a name has taken them.
	Positional []R
}

// commonParameters are those that every cmdlet has and that leave its output alone.
const commonParameters wordlist.List = `-ErrorAction= -Ea= -ErrorVariable= -Ev= -WarningAction= -Wa= -WarningVariable= -Wv=
	-InformationAction= -Infa= -ProgressAction= -Proga= -OutBuffer= -Ob= -Verbose -Vb -Debug -Db`

// Bind matches arguments with a cmdlet's parameters, as PowerShell does. Each argument
// prints as "Name" for -Name, as "Name:" for -Name:value, and as "" for a value.
//
// In the result, Index is that of the argument with the value, and Value is not set.
// Common parameters such as -ErrorAction are left out. Bind fails if a name is unknown
// or ambiguous, or a value is missing or left over.
func Bind[R comparable, A fmt.Stringer](cmdlet Cmdlet[R], args []A) (bound []Arg[R], ok bool) {
	var unnamed []int
	for i := 0; i < len(args); i++ {
		name, attached := strings.CutSuffix(args[i].String(), ":")
		if name == "" {
			unnamed = append(unnamed, i)
			continue
		}
		role, takesValue, meanings := Complete(cmdlet.Named, name)
		own := meanings > 0
		if !own {
			_, takesValue, meanings = Complete(Table[R]{{Flags: commonParameters}}, name)
		}
		if meanings != 1 {
			return nil, false
		}
		if takesValue && !attached {
			i++
			if i == len(args) || args[i].String() != "" {
				return nil, false
			}
		}
		switch {
		case own && takesValue:
			bound = append(bound, Arg[R]{Kind: Flag, Role: role, Index: i})
		case own:
			bound = append(bound, Arg[R]{Kind: Switch, Role: role, Index: i})
		}
	}
	for _, role := range cmdlet.Positional {
		isTaken := slices.ContainsFunc(bound, func(arg Arg[R]) bool { return arg.Role == role })
		if len(unnamed) > 0 && !isTaken {
			bound = append(bound, Arg[R]{Kind: Operand, Role: role, Index: unnamed[0]})
			unnamed = unnamed[1:]
		}
	}
	return bound, len(unnamed) == 0
}

// Complete finds the flag that name, without its dash, spells or begins, in either case.
// It is ambiguous if there are several meanings: flags that differ in their role or suffix.
func Complete[R comparable](table Table[R], name string) (role R, takesValue bool, meanings int) {
	for _, row := range table {
		for flag := range strings.FieldsSeq(string(row.Flags)) {
			flag, hasValue := strings.CutSuffix(flag[len("-"):], "=")
			switch {
			case name == "" || len(name) > len(flag) || !strings.EqualFold(flag[:len(name)], name):
			case len(name) == len(flag):
				return row.Role, hasValue, 1
			case meanings == 0 || role != row.Role || takesValue != hasValue:
				role, takesValue = row.Role, hasValue
				meanings++
			}
		}
	}
	return role, takesValue, meanings
}
