package qbash.system.faults;

import qbash.deploy.Part;

/** What can be taken out from the outside, to see that the checker notices. */
enum Safeguard {
    /** The registry's note that a run has sent a write, which keeps it from being run again. */
    WRITE_RECORD("""
            create function forget() returns trigger language plpgsql as 'begin new.last_write = null; return new; end';
            create trigger forget before update on run for each row execute function forget();
            """),
    /** That Postgres acknowledges a commit only once it has been written. */
    DURABLE_COMMITS("""
            alter system set synchronous_commit = off;
            alter system set wal_writer_delay = '10s';
            select pg_reload_conf();
            """);

    private final String removal;

    Safeguard(String removal) {
        this.removal = removal;
    }

    void takeOut(Site site) {
        site.sql(Part.REGISTRY, removal);
    }
}
