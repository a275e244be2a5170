package golden

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/ucxgen/ucxgen/config"
	"github.com/ucxgen/ucxgen/internal/testenv"
)

// selfOnly keeps Open MPI to one process that opens no socket: it starts no
// daemon, loads no transport but self, and does not look for X displays.
var selfOnly = []string{
	"OMPI_MCA_ess_singleton_isolated=1", "OMPI_MCA_pml=ob1", "OMPI_MCA_btl=self", "OMPI_MCA_osc=pt2pt",
	"OMPI_MCA_coll=self,basic,libnbc", "OMPI_MCA_oob=^tcp", "OMPI_MCA_if=^posix_ipv4,linux_ipv6", "HWLOC_COMPONENTS=-gl,-opencl",
}

// TestMPI runs a program on mpi.h, whose handles are all macros for addresses.
func TestMPI(t *testing.T) {
	if exec.CommandContext(t.Context(), testenv.Program(t, "pkg-config"), "--exists", "ompi-c").Run() != nil {
		testenv.Missing(t, "Open MPI", "run `make setup`, or install Debian's libopenmpi-dev")
	}
	dir := libraryModule(t, "mpi")
	generate(t, &config.Config{Dir: dir, Packages: []*config.Package{{Name: "mpi", Headers: []string{"mpi.h"}, PkgConfig: []string{"ompi-c"}}}})
	must(t, os.CopyFS(filepath.Join(dir, "samples"), os.DirFS(filepath.Join(testenv.Root(t), "testdata", "samples", "mpi"))))
	run(t, dir, nil, "go", "vet", "./...")
	run(t, dir, selfOnly, "go", "test", "-count=1", "-vet=off", "./samples")
}
