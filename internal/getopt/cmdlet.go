package getopt

import (
	"fmt"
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

// Bound has the argument for each role: the one with the value, or else a switch's name.
type Bound[R comparable, A any] map[R]A

// Has reports whether an argument has the role.
func (b Bound[R, A]) Has(role R) bool {
	_, ok := b[role]
	return ok
}

// Bind matches arguments with a cmdlet's parameters, as PowerShell does. Each argument
// prints as "Name" for -Name, as "Name:" for -Name:value, and as "" for a value.
//
// Common parameters such as -ErrorAction are left out. Bind fails if a name is unknown
// or ambiguous, a value is missing or left over, or a switch has one.
func Bind[R comparable, A fmt.Stringer](cmdlet Cmdlet[R], args []A) (bound Bound[R, A], ok bool) {
	bound = Bound[R, A]{}
	var unnamed []A
	for i := 0; i < len(args); i++ {
		name, hasValue := strings.CutSuffix(args[i].String(), ":")
		if name == "" {
			unnamed = append(unnamed, args[i])
			continue
		}
		role, takesValue, meanings := Complete(cmdlet.Named, name)
		isOwn := meanings > 0
		if !isOwn {
			_, takesValue, meanings = Complete(Table[R]{{Flags: commonParameters}}, name)
		}
		if takesValue && !hasValue && i+1 < len(args) && args[i+1].String() == "" {
			hasValue = true
			i++
		}
		if meanings != 1 || takesValue != hasValue {
			return nil, false
		}
		if isOwn {
			bound[role] = args[i]
		}
	}
	for _, role := range cmdlet.Positional {
		if len(unnamed) > 0 && !bound.Has(role) {
			bound[role], unnamed = unnamed[0], unnamed[1:]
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
