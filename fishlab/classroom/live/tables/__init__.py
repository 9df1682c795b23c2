"""Games that students play together on the class server, each from their own device."""
