package testenv

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// Library is one installed version of a C library.
type Library struct {
	Prefix     string // holds the other two; for CUDA, the value for CUDA_HOME
	IncludeDir string
	LibDir     string // for CUDA, the folder of the stub libraries
	System     bool   // gcc and the loader find it with no flags
}

// Env returns the variables, to append to os.Environ, under which ucxgen,
// `go build` and the program it builds all use this version.
func (l Library) Env() []string {
	if l.System {
		return nil
	}
	return []string{
		"CGO_CFLAGS=-O2 -g '-I" + l.IncludeDir + "'",
		"CGO_LDFLAGS='-L" + l.LibDir + "' '-Wl,-rpath," + l.LibDir + "'",
		"LD_LIBRARY_PATH=" + l.LibDir,
		"PKG_CONFIG_PATH=" + filepath.Join(l.LibDir, "pkgconfig"),
	}
}

// SystemUCX returns the system's UCX, which is 1.13.1 on Debian 12.
func SystemUCX(t testing.TB) Library {
	t.Helper()
	return systemLibrary(t, "ucp/api/ucp.h", "libucp.so")
}

// SystemVerbs returns the system's rdma-core, which is 44 on Debian 12.
func SystemVerbs(t testing.TB) Library {
	t.Helper()
	return systemLibrary(t, "infiniband/verbs.h", "libibverbs.so")
}

func systemLibrary(t testing.TB, header, library string) Library {
	t.Helper()
	include := systemIncludeDir(t, header)
	prefix := filepath.Dir(include)
	for _, lib := range []string{"lib/" + multiarch(), "lib64", "lib"} {
		if dir := filepath.Join(prefix, lib); exists(filepath.Join(dir, library)) {
			return Library{Prefix: prefix, IncludeDir: include, LibDir: dir, System: true}
		}
	}
	Missing(t, "library "+library, remedyFor(header))
	return Library{}
}

// UCX122 returns UCX 1.22.
func UCX122(t testing.TB) Library {
	t.Helper()
	return downloadedUCX(t, "UCX 1.22", "ucp/api/ucp.h")
}

// Verbs65 returns rdma-core 65, which shares its folders with UCX 1.22.
func Verbs65(t testing.TB) Library {
	t.Helper()
	return downloadedUCX(t, "rdma-core 65", "infiniband/verbs.h")
}

func downloadedUCX(t testing.TB, what, header string) Library {
	t.Helper()
	prefix := filepath.Join(Root(t), ".deps", "ucx-1.22")
	l := Library{Prefix: prefix, IncludeDir: filepath.Join(prefix, "include"), LibDir: filepath.Join(prefix, "lib")}
	if !exists(filepath.Join(l.IncludeDir, header)) {
		Missing(t, what, condaRemedy)
	}
	return l
}

const condaRemedy = "run `make setup` with micromamba, mamba or conda on PATH"

// CUDA120 returns CUDA 12.0: cuda.h and the stub libcuda.so.
func CUDA120(t testing.TB) Library {
	t.Helper()
	return cudaToolkit(t, "12.0", "12000")
}

// CUDA132 returns CUDA 13.2: cuda.h, nvml.h and the stub libcuda.so.
func CUDA132(t testing.TB) Library {
	t.Helper()
	return cudaToolkit(t, "13.2", "13020", "nvml.h")
}

// cudaToolkit prefers CUDA_HOME to the download, if it has all that is asked for.
func cudaToolkit(t testing.TB, release, version string, headers ...string) Library {
	t.Helper()
	for _, home := range []string{os.Getenv("CUDA_HOME"), filepath.Join(Root(t), ".deps", "cuda-"+release)} {
		if home == "" {
			continue
		}
		l := Library{
			Prefix:     home,
			IncludeDir: dirWith("cuda.h", home, "include", "targets/x86_64-linux/include", "targets/sbsa-linux/include"),
			LibDir:     dirWith("libcuda.so", home, "lib64/stubs", "targets/x86_64-linux/lib/stubs", "targets/sbsa-linux/lib/stubs"),
		}
		complete := l.IncludeDir != "" && l.LibDir != "" && cudaVersion(l.IncludeDir) == version
		for _, header := range headers {
			complete = complete && exists(filepath.Join(l.IncludeDir, header))
		}
		if complete {
			return l
		}
	}
	Missing(t, "CUDA "+release, condaRemedy+", or set CUDA_HOME to that toolkit")
	return Library{}
}

// dirWith returns the first of the folders under prefix that holds file, or "".
func dirWith(file, prefix string, dirs ...string) string {
	for _, dir := range dirs {
		if dir = filepath.Join(prefix, dir); exists(filepath.Join(dir, file)) {
			return dir
		}
	}
	return ""
}

var cudaVersionLine = regexp.MustCompile(`#define CUDA_VERSION +(\d+)`)

func cudaVersion(includeDir string) string {
	text, err := os.ReadFile(filepath.Join(includeDir, "cuda.h"))
	if err != nil {
		return ""
	}
	if m := cudaVersionLine.FindSubmatch(text); m != nil {
		return string(m[1])
	}
	return ""
}

// UCXEnv returns the variables, to append to os.Environ, that keep UCX on the
// loopback interface. Without them it opens every interface of the machine.
func UCXEnv() []string {
	return []string{"UCX_NET_DEVICES=lo", "UCX_TLS=self,sm,tcp"}
}

// Setenv sets NAME=VALUE variables in this process until the test ends.
func Setenv(t testing.TB, env []string) {
	t.Helper()
	for _, variable := range env {
		name, value, _ := strings.Cut(variable, "=")
		t.Setenv(name, value)
	}
}
