-- With the run, so that a runner continues its trace however it came by it.
alter table run add traceparent text;
