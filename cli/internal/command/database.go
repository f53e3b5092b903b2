package command

// DatabaseFlags choose the database, for every command that opens one.
type DatabaseFlags struct {
	Data        string `default:"tickhall-data" placeholder:"DIR" help:"Folder of the embedded SQLite database and of certificates."`
	DatabaseURL string `name:"database-url" secret:"" placeholder:"URL" help:"Use Postgres, as in postgres://user:password@host/name."`
}
