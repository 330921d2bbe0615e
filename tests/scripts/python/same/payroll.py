"""Reports on salaries by team, and says nothing about a team of one."""

from cleave import declassify, secret

SALARIES = secret({"ada": 73510, "bob": 57351, "cy": 67351, "dee": 73519, "eve": 47351})


def tax_on(salary):
    return max(0, salary - 20000) // 4


def team_report(members):
    if len(members) < 2:
        raise ValueError("the team is too small")
    net = [SALARIES[name] - tax_on(SALARIES[name]) for name in members]
    return {"size": len(members), "mean_net": declassify(round(sum(net) / len(net), -2))}


def give_raise(name, percent):
    SALARIES[name] += SALARIES[name] * percent // 100


def print_reports(teams):
    for team, members in teams.items():
        try:
            print(f"{team:8}", team_report(members))
        except ValueError as error:
            print(f"{team:8}", error)


print_reports({"build": ["ada", "bob", "cy"], "sales": ["dee", "eve"], "legal": ["eve"]})
give_raise("eve", 10)
print_reports({"sales": ["dee", "eve"]})
print("tax on 30000:", tax_on(30000))
