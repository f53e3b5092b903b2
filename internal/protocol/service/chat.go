package service

// The operations of chat across rooms. Each is safe to repeat.
var (
	SendChat     = Call[AccountCall[SendChatArgs], ChatLine]{"send_chat", Gateway}
	ChatHistory  = Call[AccountCall[ChatHistoryArgs], ChatLines]{"chat_history", Gateway}
	JoinChannel  = Call[AccountCall[ChannelArgs], Empty]{"join_channel", Gateway}
	LeaveChannel = Call[AccountCall[ChannelArgs], Empty]{"leave_channel", Gateway}
	ReportChat   = Call[AccountCall[ReportChatArgs], Empty]{"report_chat", Gateway}
)

// PushChat carries a ChatLine.
const PushChat = "chat.line"

// RoomReports are the reports that rooms pass on.
var RoomReports = Topic[RoomReport]{Name: "report"}

// RoomReport is a line of a room that a player has reported. Its ids are of accounts.
type RoomReport struct {
	Room         string `json:"room"`
	Reporter     int64  `json:"reporter"`
	ReporterName string `json:"reporter_name"`
	Sender       int64  `json:"sender"`
	SenderName   string `json:"sender_name"`
	Channel      string `json:"channel"`
	Text         string `json:"text"`
	Reason       string `json:"reason"`
}

// SendChatArgs are the arguments of send_chat.
type SendChatArgs struct {
	Channel string `json:"channel" validate:"required,max=256"`
	// To is the character that a whisper is for.
	To   string `json:"to,omitempty" validate:"max=256"`
	Text string `json:"text"`
	// Nonce is new for each line, and the same when the call is repeated.
	Nonce string `json:"nonce" validate:"required,max=64,printascii"`
}

// ChatHistoryArgs are the arguments of chat_history. No channel means all of the caller's.
type ChatHistoryArgs struct {
	Channel string `json:"channel,omitempty" validate:"max=256"`
}

// ChannelArgs are the arguments of join_channel and leave_channel.
type ChannelArgs struct {
	Channel string `json:"channel" validate:"required,max=256"`
}

// ReportChatArgs are the arguments of report_chat.
type ReportChatArgs struct {
	Line   string `json:"line" validate:"required,max=64,printascii"`
	Reason string `json:"reason,omitempty" validate:"max=500"`
}

// ChatLine is a line of chat across rooms.
type ChatLine struct {
	ID      string `json:"id"`
	Channel string `json:"channel"`
	From    string `json:"from"`
	// Character is the sender's.
	Character int64  `json:"character"`
	To        string `json:"to,omitempty"`
	Text      string `json:"text"`
	// SentAt is in seconds since the Unix epoch.
	SentAt int64 `json:"sent_at"`
}

// ChatLines is the result of chat_history, oldest first.
type ChatLines struct {
	Lines []ChatLine `json:"lines,omitempty"`
}
