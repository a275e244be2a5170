package config_test

import (
	"strings"
	"testing"

	"github.com/ucxgen/ucxgen/config"
)

const aRange = "versions = { oldest = ['old'], newest = ['new'] }\n"

func TestAnImportedProfileTakesTheRange(t *testing.T) {
	packages := mustResolve(t, mustParse(t, "profiles = ['uct']\n[[package]]\nprofile = 'ucp'\n"+aRange))
	for _, p := range packages {
		expect(t, p.Name+" has versions", p.Versions != nil, p.Name != "uct")
	}
}

func TestPromisesAddToTheProfiles(t *testing.T) {
	p := mustResolve(t, mustParse(t, "[[package]]\nprofile = 'verbs'\npromises.unstable = 'mine'\n"))[0]
	expect(t, "unstable", p.Promises.Unstable, config.Patterns{"verbs_context", "mine"})
	expect(t, "version_file", p.Promises.VersionFile, "libibverbs.so")
}

func TestAWrittenImportNeedsItsOwnRange(t *testing.T) {
	_, err := mustParse(t, "profiles = ['ucs']\n[[package]]\nprofile = 'ucp'\n"+aRange).Resolve()
	if want := "package ucp imports ucs, which needs versions too"; err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}
