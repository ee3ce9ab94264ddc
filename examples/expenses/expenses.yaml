# An app in which each member notes their own expenses. Apply it, and open /apps/expenses.
tasks:
  - name: Check expense
    description: Say whether an expense is within the team's limits, or needs a manager's approval.
    entrypoint: main
    script: |
      LIMITS = {"Meals": 60, "Travel": 400, "Hotel": 180}
      OTHER_LIMIT = 100


      def main(kind: str, amount: float) -> dict:
          limit = LIMITS.get(kind, OTHER_LIMIT)
          return {"needs_approval": amount > limit, "limit": limit}
    tests: |
      import qbash.testing


      def test_an_expense_needs_approval_only_over_its_limit():
          assert not qbash.testing.Mock().run(kind="Meals", amount=60).output["needs_approval"]
          assert qbash.testing.Mock().run(kind="Meals", amount=60.01).output["needs_approval"]

apps:
  - name: Expenses
    description: Note your expenses, and see which need approval.
    html_file: expenses.html
    design: soft
    collections: {expenses: private}
    uses:
      tasks: [Check expense]
    tools: [Check expense]
    access: organization
