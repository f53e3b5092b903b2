package movewire

import (
	"encoding/hex"
	"encoding/json"
	"reflect"
	"testing"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestScriptedPayloadsMatchTheGoldenBytes(t *testing.T) {
	var golden struct {
		Steps, Update string
		BadSteps      map[string]string `json:"bad_steps"`
	}
	testkit.Must(t, json.Unmarshal([]byte(testkit.ReadFile(t, testkit.Root("godot-client", "tests", "golden", "steps.json"))), &golden))
	idle, busy := Controls{}.Encode(), Controls{
		Behind: 1000, Guess: 7, Values: []float32{0.5},
		Actions: []Action{{Index: 2, Strength: 255, RawStrength: 255, Flags: Held | JustPressed}},
	}.Encode()
	inputs := [][]byte{idle, idle, busy}
	payload := AppendSteps(nil, 300, inputs)
	var buffer [MaxInputs][]byte
	first, read, err := ReadSteps(payload[1:], &buffer)
	if hex.EncodeToString(payload) != golden.Steps || first != 300 || !reflect.DeepEqual(read, inputs) || err != nil {
		t.Errorf("wrote %x, and read %d, %x and %v", payload, first, read, err)
	}
	for name, bad := range golden.BadSteps {
		payload, err := hex.DecodeString(bad)
		testkit.Must(t, err)
		if _, _, err := ReadSteps(payload[1:], &buffer); !fault.BadFrame.Is(err) {
			t.Errorf("%s gave %v", name, err)
		}
	}

	body := Body{Step: 300, State: []byte("abc")}
	payload = AppendTraits(AppendBody(AppendLayout(nil, []byte("{}")), body), Traits{Frozen: true})
	update, err := ReadUpdate(payload)
	if hex.EncodeToString(payload) != golden.Update || err != nil || update.Layout == nil || !reflect.DeepEqual(update.Body, &body) || !update.Traits.Frozen {
		t.Errorf("wrote %x, and read %+v and %v", payload, update, err)
	}
	if _, err := ReadUpdate(payload[:10]); err == nil {
		t.Error("a BODY that is cut short was read")
	}
}
