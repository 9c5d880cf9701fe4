"""What the apps' tests share: settings, people, a real server and a browser."""
