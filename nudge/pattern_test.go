package nudge_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cymbal-hook/cymbal-hook/nudge"
)

const silent = "not-symbol"

// patterns pairs a pattern in rg's syntax with its answer.
var patterns = [][2]string{
	// names
	{`Server`, `search Server`},
	{`__pow__`, `search __pow__`},
	{`authenticate`, `search authenticate`},
	{`^\s*\bFindUser\b.*$`, `search FindUser`},
	{`(?i)\<FindUser\>`, `search FindUser`},
	{`(?i:FindUser)(?!By)`, `search FindUser`},
	{`FindUser[^a-z]`, `search FindUser`},
	{`[Ss]ession`, `search Session`},
	{`MAX_SIZE`, `doubtful`},
	{`error`, silent},
	{`test`, silent},
	{`defer`, silent},
	{`None`, silent},
	{`readonly`, silent},
	{`static_cast`, silent},
	{`Dockerfile`, silent},
	{`node_modules`, silent},
	{`NOT`, silent},
	{`deadbeef01`, silent},
	{`user12345678`, silent},
	{`Test.*Push`, silent},
	{`Find\w+`, silent},
	{`valid\?`, silent},
	{`\$userId`, silent},
	{"A" + strings.Repeat("z", 80), silent},

	// definitions
	{`func \(s \*Store\[T\]\) open\(`, `show open`},
	{`func \([^)]+\) Open`, `show Open`},
	{`func \(.*Open`, `show Open`},
	{`func.*Open\(.*error`, `show Open`},
	{`func Open\(ctx context\.Context`, `show Open`},
	{`type session struct`, `show session`},
	{`type UserID string`, `show UserID`},
	{`Store struct \{`, `show Store`},
	{`const MAX_SIZE`, `show MAX_SIZE`},
	{`async def where`, `show where`},
	{`class Repo\(Base\)`, `show Repo`},
	{`class Repo extends Base`, `show Repo`},
	{`export default function login`, `show login`},
	{`export.*function login`, `show login`},
	{`export const useAuth = \(`, `show useAuth`},
	{`(interface|type) Props`, `show Props`},
	{`async run\(`, `show run`},
	{`pub\(crate\) fn load`, `show load`},
	{`trait Backend`, `show Backend`},
	{`mod file_cache`, `show file_cache`},
	{`def self\.find`, `show find`},
	{`def save!`, `show save!`},
	{`def self\.valid\?\(`, `show 'valid?'`},
	{`^\s*def valid?`, `show 'valid?'`},
	{`def get_users?`, `show get_user get_users`},
	{`def save !`, silent},
	{`def save!|FindUser`, silent}, // cymbal search fails on the !
	{`save!`, silent},
	{`module Billing`, `show Billing`},
	{`public static List<User> findAll\(`, `show findAll`},
	{`size_t read_all\(`, `show read_all`},
	{`static size_t read_all\(`, `show read_all`},
	{`void handleAuth`, `show handleAuth`},
	{`static char \*read_line\(`, `show read_line`},
	{`enum class Color`, `show Color`},
	{`record Point\(`, `show Point`},
	{`mixin Loggable`, `show Loggable`},
	{`protocol Drawable`, `show Drawable`},
	{`suspend fun String\.toSlug`, `show toSlug`},
	{`local function M:render`, `show render`},
	{`case object Empty`, `show Empty`},
	{`defmodule Shop\.Accounts do`, `show Accounts`},
	{`defp hash_password`, `show hash_password`},
	{`^run_tests\(\) \{`, `show run_tests`},
	{`variable "region"`, `show region`},
	{`resource "aws_s3_bucket" "logs"`, `search aws_s3_bucket`},
	{`rpc GetUser`, `show GetUser`},
	{`export.*loadConfig`, `search loadConfig`},
	{`const loadConfig = async`, `show loadConfig`},
	{`function\* walkTree`, `show walkTree`},
	{`fun <T> loadConfig`, `show loadConfig`},
	{`public async Task<User> GetUser`, `show GetUser`},
	{`typedef struct UserStore`, `show UserStore`},
	{`func .*Open`, `show Open`},
	{`type URL struct`, `show URL`},
	{`service URL`, silent},
	{`class .*Error`, silent},
	{`def.*_handler`, silent},
	{`type mismatch`, silent},
	{`class not found`, silent},
	{`function call`, silent},
	{`message received`, silent},
	{`class Repo is deprecated`, silent},
	{`const userId = req`, silent},
	{`func.*Store.*Open`, silent},
	{`func Test`, silent},
	{`^func `, silent},

	// calls and members
	{`\.save\(\)`, `refs save`},
	{`await fetchUser\s*\(`, `refs fetchUser`},
	{`Config::load_all`, `refs load_all`},
	{`this->getName`, `refs getName`},
	{`exec.Command`, `refs Command`},
	{`FindUser(?=\()`, `refs FindUser`},
	{`self\.save\(`, `refs save`},
	{`Settings::get\(`, silent},
	{`config\.load\(`, silent},
	{`FindUser\(ctx`, silent},
	{`if \(`, silent},
	{`user\.go`, silent},
	{`process\.env\.API_KEY`, silent},
	{`failed\. Retrying`, silent},

	// implementers and importers
	{`class .*\(Base\)`, `impls Base`},
	{`class \w+ < ApplicationRecord`, `impls ApplicationRecord`},
	{`class.*extends React\.Component`, `impls Component`},
	{`impl<T> Iterator for`, `impls Iterator`},
	{`impl.*fmt::Display for`, `impls Display`},
	{`extension .*: Equatable`, `impls Equatable`},
	{`< Base`, `impls Base`},
	{`<\s*ApplicationRecord$`, `impls ApplicationRecord`},
	{`<Button`, silent},
	{`< max_size`, silent},
	{`< ActiveRecord::Base`, silent},
	{`class .* < ActiveRecord::Base`, silent},
	{`: ISink`, `impls ISink`},
	{`:.*IHandler<`, `impls IHandler`},
	{`: Item`, silent},
	{`: public Shape`, `impls Shape`},
	{`impl Config`, `search Config`},
	{`extends the`, silent},
	{`from app\.models import`, `importers app.models`},
	{`import .*lodash`, `importers lodash`},
	{`from '@shop/core'`, `importers @shop/core`},
	{`from '\./util'`, silent},

	// alternatives
	{`Foo|FooBar`, `search Foo FooBar`},
	{`getA|getB`, `search getA getB`},
	{`func (Open|Close)`, `show Open Close`},
	{`func Open|Close\(`, `search Open Close`},
	{`func Open|Open\(`, `search Open`},
	{`Aaa|Bbb|Ccc|Ddd|Eee|Fff`, `search Aaa Bbb Ccc Ddd Eee Fff`},
	{`Aaa|Bbb|Ccc|Ddd|Eee|Fff|Ggg`, silent},
	{`FindUser|MAX_SIZE`, `doubtful`},
	{`FindUser|timeout`, silent},
	{`FindUser|SaveUser|not found`, silent},
	{`FindUser|`, silent},
	{strings.Repeat(`(Aa|Bb)`, 100), silent},
	{`FindUser(`, silent},
	{``, silent},
}

func TestPatterns(t *testing.T) {
	for _, tt := range patterns {
		got := answer(nudge.Call{Search: &nudge.Search{Patterns: tt[:1]}})
		if diff := cmp.Diff(tt[1], got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", tt[0], diff)
		}
	}
}

func TestDialects(t *testing.T) {
	check(t, [][2]string{
		{`grep -r 'Foo\|Bar' .`, `search Foo Bar`},
		{`grep -rE 'Foo\|Bar' .`, silent},
		{`grep -rF 'Foo|Bar' .`, silent},
		{`rg 'Foo\|Bar'`, silent},
		{"grep -r 'Foo\nBar' .", `search Foo Bar`},
		{"grep -rF 'Foo(\nBar(' .", `refs Foo Bar`},
		{`grep -r '^\(func\|type\) Open$' .`, `show Open`},
		{`grep -r 'def[[:space:]]\+save' .`, `show save`},
		{`grep -r '[[:<:]]FindUser[[:>:]]' .`, `search FindUser`},
		{`grep -r 'def +save' .`, silent},
		{`grep -r 'Foo[\]' .`, silent},
		{`grep -r '*Store' .`, silent},
		{`grep -r 'Find$User' .`, silent},
		{`grep -r 'FindUser\(' .`, silent},
		{`grep -rP 'class\h+\KUserRepo' .`, `show UserRepo`},
		{`grep -rP '(?<=^def\s)save' .`, `show save`},
	})
}

func TestOutlines(t *testing.T) {
	check(t, [][2]string{
		{`grep -n 'def ' a.py`, `outline a.py`},
		{`grep -nE '^(func|type|var) ' a.go`, `outline a.go`},
		{`grep -n '^func (s \*Store)' a.go`, `outline a.go`},
		{`grep -n '^func Test' a_test.go`, `outline a_test.go`},
		{`rg '^\s*pub (async )?fn \w+' a.rs`, `outline a.rs`},
		{`rg '^type.*struct' a.go`, `outline a.go`},
		{`rg '^resource ' a.tf`, `outline a.tf`},
		{`rg 'type' a.ts`, `named-files`},
		{`rg 'const ' a.ts`, `named-files`},
		{`rg '^import' a.ts`, `named-files`},
		{`rg -F 'func(a, b string)' a.go`, `named-files`},
		{`rg '^func |FindUser' a.go`, `named-files`},
	})
}

func TestFileNames(t *testing.T) {
	for glob, want := range map[string]string{
		`**/useAuth.{ts,tsx}`:      `search useAuth`,
		`src/**/UserRepo.*`:        `search UserRepo`,
		`*handler*`:                `search handler`,
		project + `/src/UserRepo*`: `search UserRepo`,
		`/opt/UserRepo*`:           `outside`,
		`dist/**/UserRepo.js`:      `unindexed`,
		`**/UserRepo.md`:           `not-source`,
		`README*`:                  `not-source`,
		`Dockerfile.dev`:           `not-source`,
		`*.test.ts`:                silent,
		`test_*.py`:                silent,
		`*Test.java`:               silent,
		`__init__.py`:              silent,
		`tsconfig*`:                silent,
		`App.tsx`:                  silent,
		`user-repo.ts`:             silent,
		`*error*`:                  silent,
		`src/UserRepo/*`:           silent,
	} {
		got := answer(nudge.Call{Dir: project, Search: &nudge.Search{Syntax: nudge.Glob, Patterns: []string{glob}}})
		if got != want {
			t.Errorf("%s: got %q, want %q", glob, got, want)
		}
	}
}
