import "@mantine/charts/styles.css";
import { BarChart } from "@mantine/charts";
import { Group, SegmentedControl } from "@mantine/core";
import { useState } from "react";
import { api } from "../api/client";
import { DataTable } from "../ui/DataTable";
import { Section } from "../ui/Page";
import { Empty, Loaded } from "../ui/states";
import { duration, options } from "../ui/words";
import { byDay, DAYS, type Grouping, type Measure, type Total, totalsOf } from "./usageTotals";

const COLORS = ["indigo.5", "teal.5", "yellow.7", "grape.5", "cyan.6", "gray.5"];
const FORMATS: Record<Measure, (value: number) => string> = {
  run_time: (seconds) => duration(seconds * 1000),
  tokens: (tokens) => tokens.toLocaleString(),
};

export function Usage() {
  const [by, setBy] = useState<Grouping>("task");
  const [measure, setMeasure] = useState<Measure>("run_time");
  return (
    <Section
      title="Usage"
      description={`In the last ${DAYS} days. Administrators see everyone's, and others their own and that of their tasks.`}
      actions={
        <Group gap="xs">
          <SegmentedControl
            aria-label="Count by"
            data={options(["task", "member"])}
            value={by}
            onChange={(chosen) => setBy(chosen as Grouping)}
          />
          <SegmentedControl
            aria-label="Measure"
            data={options(["run_time", "tokens"])}
            value={measure}
            onChange={(chosen) => setMeasure(chosen as Measure)}
          />
        </Group>
      }
    >
      <Loaded query={api.useQuery("get", "/usage/runs", { params: { query: { by, days: DAYS } } })}>
        {({ results }) => {
          const totals = totalsOf(results, measure);
          return (
            <>
              {totals.length > 0 && <Chart totals={totals} measure={measure} />}
              <DataTable
                label="Usage"
                rows={totals}
                empty={<Empty title="Nothing has run" text="Each run is counted here once it has ended." />}
                columns={{
                  Name: (total) => total.name,
                  Runs: (total) => total.runs.toLocaleString(),
                  "Run time": (total) => FORMATS.run_time(total.run_time),
                  Tokens: (total) => FORMATS.tokens(total.tokens),
                }}
              />
            </>
          );
        }}
      </Loaded>
    </Section>
  );
}

function Chart({ totals, measure }: { totals: Total[]; measure: Measure }) {
  const series = totals.slice(0, COLORS.length).map((total, index) => ({
    name: String(index),
    label: index === COLORS.length - 1 && totals.length > COLORS.length ? "All others" : total.name,
    color: COLORS[index],
  }));
  return (
    <BarChart
      h={260}
      type="stacked"
      withLegend
      data={byDay(totals, series.length, new Date())}
      dataKey="day"
      series={series}
      valueFormatter={FORMATS[measure]}
      tickLine="none"
      xAxisProps={{ minTickGap: 40 }}
      yAxisProps={{ width: 80, tickCount: 3 }}
    />
  );
}
