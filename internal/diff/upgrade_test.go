package diff_test

import (
	"slices"
	"testing"

	"github.com/ucxgen/ucxgen"
	"github.com/ucxgen/ucxgen/config"
	"github.com/ucxgen/ucxgen/internal/diff"
	"github.com/ucxgen/ucxgen/internal/testenv"
	"github.com/ucxgen/ucxgen/manifest"
)

func TestUpgradeUCX(t *testing.T) {
	before := generate(t, "ucp", testenv.SystemUCX(t))
	if find(before, "UCP_API_MINOR").Value != "13" {
		testenv.Missing(t, "UCX 1.13 as the system's", testenv.Debian12)
	}
	wantChanges(t, before, generate(t, "ucp", testenv.UCX122(t)),
		"! resized ucp_request_param_t (RequestParam): size 72 -> 96",
		"! revalued UCS_MEMORY_TYPE_UNKNOWN (MemoryTypeUnknown): value 5 -> 10",
		"! moved ucs_callbackq_t.priv (Callbackq.Priv): offset 192 -> 128",
		"! removed ucs_callbackq_remove_if (CallbackqRemoveIf)",
		"deprecated ucp_tag_send_nb (TagSendNb)",
	)
}

func TestUpgradeVerbs(t *testing.T) {
	before := generate(t, "verbs", testenv.SystemVerbs(t))
	// The headers do not state their version, but this member came after 44.
	if slices.ContainsFunc(find(before, "struct ibv_port_attr").Members, func(m manifest.Member) bool { return m.C == "active_speed_ex" }) {
		testenv.Missing(t, "rdma-core 44 as the system's", testenv.Debian12)
	}
	wantChanges(t, before, generate(t, "verbs", testenv.Verbs65(t)),
		"! resized struct ibv_port_attr (PortAttr): size 52 -> 56",
		"added struct ibv_port_attr.active_speed_ex (PortAttr.ActiveSpeedEx)",
	)
}

func TestUpgradeCUDA(t *testing.T) {
	wantChanges(t, generate(t, "cuda", testenv.CUDA120(t)), generate(t, "cuda", testenv.CUDA132(t)),
		"! revalued CUDA_VERSION (Version): value 12000 -> 13020",
		"! resized CUtensorMap (TensorMap): alignment 64 -> 128",
		"! retyped cuCtxCreate (CtxCreate): signature",
		"changed cuCtxCreate (CtxCreate): other C names cuCtxCreate_v2 -> cuCtxCreate_v4",
	)
}

func generate(t *testing.T, profile string, library testenv.Library) []*manifest.Manifest {
	t.Helper()
	result, err := ucxgen.Generate(&config.Config{
		Profiles: []string{profile}, IncludeDirs: []string{library.IncludeDir},
	})
	if err != nil {
		t.Fatal(err)
	}
	var manifests []*manifest.Manifest
	for _, pkg := range result.Packages {
		manifests = append(manifests, pkg.Manifest)
	}
	return manifests
}

func find(manifests []*manifest.Manifest, name string) manifest.Decl {
	for _, m := range manifests {
		for _, d := range m.Decls {
			if d.C == name {
				return d
			}
		}
	}
	return manifest.Decl{}
}

func wantChanges(t *testing.T, before, after []*manifest.Manifest, want ...string) {
	t.Helper()
	got := lines(diff.ComparePackages(before, after))
	for _, line := range want {
		if !slices.Contains(got, line) {
			t.Errorf("the changes lack %q", line)
		}
	}
	if same := diff.ComparePackages(after, after); len(same.Changes) > 0 {
		t.Errorf("a version differs from itself:\n%s", same.Text())
	}
}
