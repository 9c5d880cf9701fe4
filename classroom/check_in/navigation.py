from accounts.courses import arrivals
from classroom.check_in import invitations

arrivals.also_accept(invitations.page_for_code)
