package audit

import (
	"context"
	"fmt"

	"github.com/tickhall/tickhall/internal/store/account"
)

// Create adds an account.
func (a Actor) Create(ctx context.Context, name, password string, staff bool) (account.Details, error) {
	detail := ""
	if staff {
		detail = "as staff"
	}
	return a.recording(ctx, "create", detail).Create(ctx, name, password, staff)
}

// Rename gives an account another name.
func (a Actor) Rename(ctx context.Context, who, name string) (account.Details, error) {
	before, err := a.Accounts.Show(ctx, who)
	if err != nil {
		return before, err
	}
	return a.recording(ctx, "rename", fmt.Sprintf("was %q", before.Name)).Rename(ctx, who, name)
}

// SetPassword replaces an account's password.
func (a Actor) SetPassword(ctx context.Context, who, password string) (account.Details, error) {
	return a.recording(ctx, "set password", "").SetPassword(ctx, who, password)
}

// SetStaff gives or takes the mark of staff.
func (a Actor) SetStaff(ctx context.Context, who string, staff bool) (account.Details, error) {
	action := "remove staff"
	if staff {
		action = "make staff"
	}
	return a.recording(ctx, action, "").SetStaff(ctx, who, staff)
}

// Delete removes an account. Its records stay.
func (a Actor) Delete(ctx context.Context, who string) (account.Details, error) {
	return a.recording(ctx, "delete", "").Delete(ctx, who)
}
