# The server that a first `./qbash up` offers. It needs no outside account. Edit it and `./qbash apply` it again.
folders:
  - name: Notes
    description: Notes and decisions that all your assistants share.

tasks:
  - name: Record a decision
    description: File a dated decision in Notes, and list the earlier notes that it may affect.
    inputs:
      - {name: title, type: text, required: true, description: "What was decided, in one line."}
      - {name: reason, type: text, required: true, description: Why.}
    uses:
      folders: [Notes]
    script: |
      import datetime

      import qbash

      title, reason = qbash.inputs["title"], qbash.inputs["reason"]
      related = qbash.memories.search(f"{title} {reason}"[:2000], limit=5)
      qbash.log(f"Related notes: {len(related)}")

      note = qbash.memories.store(
          f"{datetime.date.today()} {title}", f"# {title}\n\n{reason}\n", metadata={"kind": "decision"}
      )
      qbash.output({"filed_as": note["name"], "related": [found["name"] for found in related]})

  - name: Convert a time
    description: Show one moment in several time zones, with daylight saving taken into account.
    read_only: true
    inputs:
      - {name: time, type: text, required: true, description: "A local time, such as 2027-03-15 09:30."}
      - {name: zone, type: text, default: UTC, description: "Its time zone, such as Europe/Paris."}
      - {name: to, type: list, default: [America/New_York, Europe/London, Asia/Tokyo], description: The zones to show.}
    script: |
      from datetime import datetime
      from zoneinfo import ZoneInfo

      import qbash

      moment = datetime.fromisoformat(qbash.inputs["time"])
      moment = moment.replace(tzinfo=moment.tzinfo or ZoneInfo(qbash.inputs["zone"]))
      qbash.output({zone: f"{moment.astimezone(ZoneInfo(zone)):%a %Y-%m-%d %H:%M %Z}" for zone in qbash.inputs["to"]})

servers:
  - name: Example
    slug: example
    instructions: Search Notes before you answer a question about earlier work. Record decisions as they are made.
    sources:
      - folder: Notes
      - task: Record a decision
      - task: Convert a time
