# Starts a command in a container. The first line of stdin sets its variables and folder and then becomes it,
# so that no secret is in a list of arguments. The rest of stdin is the command's.
hone_newline='
'
IFS= read -r hone_line && eval "$hone_line"
