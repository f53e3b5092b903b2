package authserver

import (
	"context"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/tickhall/tickhall/internal/protocol/service"
)

func (s *Server) mountAccounts(context.Context) error {
	service.Register.Handle(s.mux, s.accounts.Register)
	service.Login.Handle(s.mux, s.accounts.Login)
	service.Guest.Handle(s.mux, s.accounts.Guest)
	service.Refresh.Handle(s.mux, s.accounts.Refresh)
	service.Logout.Handle(s.mux, s.accounts.Logout)
	service.RequestReset.Handle(s.mux, s.accounts.RequestReset)
	service.ResetPassword.Handle(s.mux, s.accounts.ResetPassword)
	service.Features.Handle(s.mux, s.accounts.Features)
	service.OwnAccount.Handle(s.mux, s.accounts.Account)
	service.UpgradeGuest.Handle(s.mux, s.accounts.UpgradeGuest)
	service.ChangePassword.Handle(s.mux, s.accounts.ChangePassword)
	service.SetEmail.Handle(s.mux, s.accounts.SetEmail)
	service.ConfirmEmail.Handle(s.mux, s.accounts.ConfirmEmail)
	service.ExportAccount.Handle(s.mux, s.accounts.Export)
	service.DeleteAccount.Handle(s.mux, s.accounts.DeleteOwn)
	service.ListCharacters.Handle(s.mux, s.accounts.Characters)
	service.CreateCharacter.Handle(s.mux, s.accounts.CreateCharacter)
	service.ChooseCharacter.Handle(s.mux, s.accounts.ChooseCharacter)
	service.DeleteCharacter.Handle(s.mux, s.accounts.DeleteCharacter)
	if s.cfg.Metrics == nil {
		return nil
	}
	return s.cfg.Metrics.Register(prometheus.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "tickhall_password_hashes_pending",
		Help: "Password hashes that are running or queued.",
	}, func() float64 { return float64(s.accounts.PendingHashes()) }))
}
