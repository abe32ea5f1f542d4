package tools

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

func parseBlock(t *testing.T, statements string) block {
	t.Helper()
	script, err := shellparse.Parser{Dialect: shellparse.PowerShell}.Parse("% { " + statements + " }")
	if err != nil {
		t.Fatal(err)
	}
	return blockOf(script.Commands[0])
}

func TestBlocks(t *testing.T) {
	for block, want := range map[string]string{
		`$_.Line`: "prints", `"$_"`: "prints", `$i++; '{0}: {1}' -f $i, $_`: "prints", `$_.Line.Trim()`: "prints",
		`[pscustomobject]@{ a = $_ }`: "prints", `if ($i) { $_ }`: "prints branches", `foreach ($x in $_) { $n++ }`: "branches",
		`$n += 1`: "", `$list.Add($_)`: "", `[void]$_`: "", `$_ >> f`: "", `Write-Output $_`: "prints",
	} {
		p := parseBlock(t, block)
		got := map[bool]string{true: "prints "}[p.prints] + map[bool]string{true: "branches"}[p.branches]
		if strings.TrimSpace(got) != want {
			t.Errorf("{ %s }: got %q, want %q", block, got, want)
		}
	}
}

func TestBlockEchoes(t *testing.T) {
	for block, want := range map[string]bool{
		`$_`: true, `"$n $PSItem"`: true, `'{0}' -f $_.Trim()`: true, `if ($n) { a $_ }`: true, `$_ -replace 'a'`: true,
		`$_.Length`: false, `$_[0]`: false, `$_.Contains('a')`: false, `$_ -eq 'a'`: false, `$x = $_`: false,
		`if ($_) { 1 }`: false, `$_ > f`: false,
	} {
		if got := parseBlock(t, block).echoes; got != want {
			t.Errorf("{ %s }: got %t, want %t", block, got, want)
		}
	}
}

func TestBlockActs(t *testing.T) {
	for block, want := range map[string]bool{`a $_`: true, `$_ > f`: true, `"$(a)"`: true, `Write-Host (Split-Path $_)`: false} {
		if got := parseBlock(t, block).acts; got != want {
			t.Errorf("{ %s }: got %t, want %t", block, got, want)
		}
	}
}

func TestComparisons(t *testing.T) {
	b := parseBlock(t, `$_.A -cin 'x', 'y' -and -not ($_.B -like $z) -or $i -GE 1 + 2`)
	want := []comparison{
		{subject: "$_.a", operator: "-in", values: []shellparse.Word{{Text: "x"}, {Text: "y"}}},
		{subject: "$_.b", operator: "-like", values: []shellparse.Word{{Text: "$z", Unknown: true}}, negated: true},
		{subject: "$i", operator: "-ge", values: []shellparse.Word{{Text: "1 + 2", Unknown: true}}},
	}
	if diff := cmp.Diff(want, b.comparisons, cmp.AllowUnexported(comparison{})); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if diff := cmp.Diff([]string{"a", "b"}, b.properties); diff != "" {
		t.Errorf("properties (-want +got):\n%s", diff)
	}
}
