package live_test

import "testing"

const holdsUnpinned = " points to memory that holds an unpinned Go pointer, in "

func TestVerbsMistakes(t *testing.T) {
	output := generate(t, systemVerbs, "verbs").build(t, "live/testdata/verbs-mistakes", race).run(t)
	wantOutput(t, output,
		"freed the lists\n",
		"nil context: verbs.AllocPD: context is NULL",
		"poll: input/output error\n",
		"-2: input/output error, input/output error\n",
		"\n2: no such file or directory, no such file or directory\n",
		"second list: verbs.PostSend: wr"+holdsUnpinned+"struct ibv_send_wr.sg_list\n",
		"header: verbs.PostSend: wr"+holdsUnpinned+"struct ibv_send_wr.tso.hdr\n",
		"posted: input/output error\n",
	)
}
